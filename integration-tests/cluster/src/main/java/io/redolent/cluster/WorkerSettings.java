package io.redolent.cluster;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What sets a worker apart. Workers of one group form one Connect cluster.
 *
 * @param pluginPath directories of plugins, besides Redolent's
 * @param properties worker properties, which win over the harness's own
 */
public record WorkerSettings(String group, List<Path> pluginPath, Map<String, String> properties) {
    public static WorkerSettings group(String group) {
        return new WorkerSettings(group, List.of(), Map.of());
    }

    public WorkerSettings withPlugins(Path directory) {
        List<Path> longer = new ArrayList<>(pluginPath);
        longer.add(directory);
        return new WorkerSettings(group, longer, properties);
    }

    public WorkerSettings with(String property, String value) {
        Map<String, String> more = new HashMap<>(properties);
        more.put(property, value);
        return new WorkerSettings(group, pluginPath, more);
    }

    public WorkerSettings withExactlyOnce() {
        return with("exactly.once.source.support", "enabled");
    }
}
