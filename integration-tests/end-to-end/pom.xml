<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.redolent</groupId>
    <artifactId>redolent-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>redolent-end-to-end</artifactId>
  <description>Tests of the packaged plugin and command on real services.</description>
</project>
