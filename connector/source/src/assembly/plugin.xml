<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>redolent-${project.version}</baseDirectory>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
      <!-- The worker supplies this, and Kafka's jars, which are not in the runtime scope. -->
      <excludes>
        <exclude>org.slf4j:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>

  <files>
    <file>
      <source>src/assembly/manifest.json</source>
      <filtered>true</filtered>
    </file>
    <file>
      <source>src/assembly/NOTICE</source>
      <outputDirectory>doc</outputDirectory>
    </file>
    <file>
      <source>src/assembly/LGPL-2.1</source>
      <outputDirectory>doc</outputDirectory>
    </file>
    <file>
      <source>../../LICENSE</source>
      <outputDirectory>doc</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>../../config-examples</directory>
      <outputDirectory>etc</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
