package io.redolent.connector.load;

import io.debezium.document.Array;
import io.debezium.document.Document;
import io.debezium.document.DocumentReader;
import io.debezium.pipeline.signal.SignalRecord;
import io.debezium.pipeline.signal.channels.FileSignalChannel;
import io.debezium.pipeline.signal.channels.KafkaSignalChannel;
import io.debezium.pipeline.signal.channels.SignalChannelReader;
import io.redolent.connector.config.ConnectorSettings;
import io.redolent.connector.offset.LoadState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads Debezium's signal for a blocking snapshot. Any other is logged: a bad message must not stop capture. */
final class Signals implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Signals.class);

    private final List<SignalChannelReader> channels = new ArrayList<>();

    /** Kafka is read from after the stored offset, so that a signal is acted on even if the worker is killed. */
    Signals(ConnectorSettings settings, long lastOffset) {
        if (settings.signalChannels().contains(FileSignalChannel.CHANNEL_NAME)) {
            FileSignalChannel file = new FileSignalChannel();
            file.init(settings);
            channels.add(file);
        }
        if (settings.signalChannels().contains(KafkaSignalChannel.CHANNEL_NAME)) {
            KafkaSignalChannel kafka = new KafkaSignalChannel();
            kafka.init(settings);
            // Even before any signal: the channel commits its group's position ahead of the worker's offset.
            kafka.seek(lastOffset + 1);
            channels.add(kafka);
        }
    }

    /** The state with the signals that have come since the last call. */
    LoadState addTo(LoadState state) {
        LoadState result = state;
        for (SignalChannelReader channel : channels) {
            for (SignalRecord signal : read(channel)) {
                if (channel instanceof KafkaSignalChannel) {
                    result = result.afterSignal(
                            signal.getAdditionalDataProperty(KafkaSignalChannel.CHANNEL_OFFSET, Long.class));
                }
                try {
                    result = result.adding(tablesOf(signal));
                    LOG.info("A signal asks for a load: {}", signal.getData());
                } catch (IOException | IllegalArgumentException e) {
                    LOG.error("A signal is refused: {}", e.getMessage());
                }
            }
        }
        return result;
    }

    @Override
    public void close() {
        channels.forEach(SignalChannelReader::close);
    }

    private static List<SignalRecord> read(SignalChannelReader channel) {
        try {
            return channel.read();
        } catch (NullPointerException e) {
            // Debezium's channels throw this for a message that lacks a member, and have then moved past it.
            LOG.error("A signal lacks its id, type or data. It is refused, with any that were read beside it");
            return List.of();
        }
    }

    private static String tablesOf(SignalRecord signal) throws IOException {
        Document data = DocumentReader.defaultReader().read(signal.getData());
        if (!"execute-snapshot".equals(signal.getType()) || !"blocking".equalsIgnoreCase(data.getString("type"))) {
            throw new IllegalArgumentException("its type must be execute-snapshot, and the type in its data blocking");
        }
        if (data.has("additional-conditions")) {
            throw new IllegalArgumentException("it has additional-conditions, and tables are only loaded whole");
        }
        Array tables = data.getArray("data-collections");
        if (tables == null || tables.isEmpty() || !tables.streamValues().allMatch(table -> table.isString())) {
            throw new IllegalArgumentException("its data-collections must list patterns for OWNER.TABLE");
        }
        return TableNames.anyOf(
                tables.streamValues().map(table -> table.asString()).toList());
    }
}
