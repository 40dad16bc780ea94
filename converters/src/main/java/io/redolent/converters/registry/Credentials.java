package io.redolent.converters.registry;

import static io.redolent.converters.registry.RegistrySettings.BASIC_SOURCE;
import static io.redolent.converters.registry.RegistrySettings.BEARER_SOURCE;
import static io.redolent.converters.registry.RegistrySettings.CLIENT_ID;
import static io.redolent.converters.registry.RegistrySettings.CLIENT_SECRET;
import static io.redolent.converters.registry.RegistrySettings.EXPIRY_BUFFER;
import static io.redolent.converters.registry.RegistrySettings.ISSUER;
import static io.redolent.converters.registry.RegistrySettings.SCOPE;
import static io.redolent.converters.registry.RegistrySettings.TOKEN;
import static io.redolent.converters.registry.RegistrySettings.USER_INFO;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The Authorization header: a password, a fixed token, or a token from OAuth's client credentials grant. */
final class Credentials {
    private final AbstractConfig config;
    private final Http http;
    private final String userInfo;
    private final boolean oauth;
    private String token;
    private Instant renewal = Instant.MIN;

    Credentials(AbstractConfig config, Http http) {
        this.config = config;
        this.http = http;
        userInfo = config.getPassword(USER_INFO).value();
        token = config.getPassword(TOKEN).value();
        oauth = config.getString(BEARER_SOURCE).equalsIgnoreCase("OAUTHBEARER");
        if (config.getString(BASIC_SOURCE).equalsIgnoreCase("USER_INFO") == userInfo.isEmpty()) {
            throw new ConfigException("Set both " + BASIC_SOURCE + "=USER_INFO and " + USER_INFO + ", or neither");
        }
        if (!userInfo.isEmpty() && (oauth || !token.isEmpty())) {
            throw new ConfigException("Set " + USER_INFO + " or bearer.auth.*, not both");
        }
        if (oauth == config.getString(CLIENT_ID).isEmpty()) {
            throw new ConfigException("Set both " + BEARER_SOURCE + "=OAUTHBEARER and " + CLIENT_ID + ", or neither");
        }
        if (oauth) {
            Http.address(ISSUER, config.getString(ISSUER));
        }
    }

    synchronized @Nullable String authorization(@Nullable String userInfoOfAddress) throws IOException {
        if (oauth && !Instant.now().isBefore(renewal)) {
            renewToken();
        }
        if (!token.isEmpty()) {
            return "Bearer " + token;
        }
        if (!userInfo.isEmpty()) {
            return basic(userInfo);
        }
        return userInfoOfAddress == null ? null : basic(userInfoOfAddress);
    }

    private void renewToken() throws IOException {
        String scope = config.getString(SCOPE);
        Http.Answer answer = http.send(
                config.getString(ISSUER),
                Map.of(
                        "Authorization",
                                basic(config.getString(CLIENT_ID) + ":"
                                        + config.getPassword(CLIENT_SECRET).value()),
                        "Accept", "application/json",
                        "Content-Type", "application/x-www-form-urlencoded"),
                "grant_type=client_credentials" + (scope.isEmpty() ? "" : "&scope=" + URLEncoder.encode(scope, UTF_8)));
        if (answer.isPassingFault()) {
            throw new IOException(ISSUER + " answered " + answer.status());
        }
        if (!answer.body().hasNonNull("access_token")) {
            throw new RegistryException(
                    401,
                    ISSUER + " gave no token (HTTP " + answer.status() + "). Check " + CLIENT_ID + " and "
                            + CLIENT_SECRET + ".");
        }
        token = answer.body().get("access_token").asText();
        renewal = Instant.now().plusSeconds(answer.body().path("expires_in").asLong() - config.getInt(EXPIRY_BUFFER));
    }

    private static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }
}
