<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.redolent</groupId>
    <artifactId>redolent-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>redolent-cluster</artifactId>
  <description>A broker, workers, a registry and databases on loopback, and the demo that uses them.</description>
</project>
