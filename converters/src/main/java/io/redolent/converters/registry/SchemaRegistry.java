package io.redolent.converters.registry;

import java.util.List;
import java.util.Optional;

/**
 * All that the converter asks of a registry. A call throws a ConnectException if the registry cannot be
 * reached, and {@link RegistryException} if it refuses.
 */
public interface SchemaRegistry {
    /** One version of a subject. */
    record Version(int id, int number) {}

    /** Returns the id of the schema, which is added to the subject unless it is there. */
    int register(String subject, String schema);

    Optional<Version> find(String subject, String schema);

    Optional<Version> latest(String subject);

    String schema(int id);

    /** The subjects tied to a topic's "key" or "value". None if the registry does not know associations. */
    List<String> associatedSubjects(String cluster, String topic, String part);
}
