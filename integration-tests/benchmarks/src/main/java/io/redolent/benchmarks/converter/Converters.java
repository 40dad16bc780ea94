package io.redolent.benchmarks.converter;

import io.redolent.converters.avro.AvroConverter;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.storage.Converter;
import picocli.CommandLine.Parameters;

/** Makes both converters. As in a worker, Confluent's has its own libraries and shares only Kafka's classes. */
final class Converters {
    @Parameters(paramLabel = "PEER", description = "A folder with the jars of Confluent's converter and its libraries.")
    Path peer = Path.of("");

    Converter ours(Map<String, String> settings) {
        Converter converter = new AvroConverter();
        converter.configure(settings, false);
        return converter;
    }

    Converter confluents(Map<String, String> settings) throws IOException, ReflectiveOperationException {
        List<URL> jars = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(peer, "*.jar")) {
            for (Path jar : files) {
                jars.add(jar.toUri().toURL());
            }
        }
        ClassLoader shared = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.startsWith("org.apache.kafka.") || name.startsWith("org.slf4j.")
                        ? Class.forName(name)
                        : super.findClass(name);
            }
        };
        ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), shared);
        Thread.currentThread().setContextClassLoader(loader);
        Converter converter = loader.loadClass("io.confluent.connect.avro.AvroConverter")
                .asSubclass(Converter.class)
                .getConstructor()
                .newInstance();
        converter.configure(settings, false);
        return converter;
    }
}
