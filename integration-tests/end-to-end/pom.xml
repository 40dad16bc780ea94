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

  <dependencies>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-cluster</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-converters</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-simulator</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- For the SFTP server that it brings. -->
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-decoder</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- These two only so that the plugins are built first. -->
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-connector</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-apicurio-converter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.debezium</groupId>
      <artifactId>debezium-ddl-parser</artifactId>
      <version>${debezium.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The JDBC sink, when a test runs it in its own JVM, looks for a class of the worker. -->
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>connect-runtime</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
