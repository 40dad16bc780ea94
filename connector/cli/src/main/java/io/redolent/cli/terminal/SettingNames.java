package io.redolent.cli.terminal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The decoder's messages name the connector's settings. Here they become the command's options. */
public final class SettingNames {
    private static final Pattern EXCLUSION = Pattern.compile("(table|column)\\.exclude\\.list=(.*)");

    private SettingNames() {}

    public static String asOptions(String message) {
        // The settings take regular expressions, and the options plain names.
        return EXCLUSION
                .matcher(message)
                .replaceAll(found -> Matcher.quoteReplacement("--exclude-" + found.group(1) + " "
                        + forShell(found.group(2).replaceAll("\\[(.)]", "$1"))))
                .replaceAll("redo\\.sftp\\.(password|private\\.key\\.passphrase)", "REDOLENT_SFTP_PASSWORD")
                .replace("redo.sftp.private.key", "--sftp-key")
                .replace("redo.sftp.known.hosts", "--sftp-known-hosts");
    }

    /** So that a name with a dollar sign or a space can be pasted. */
    public static String forShell(String name) {
        return name.matches("[\\w.]+") ? name : "'" + name.replace("'", "'\\''") + "'";
    }
}
