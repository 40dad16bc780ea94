<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.redolent</groupId>
    <artifactId>redolent-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>redolent-benchmarks</artifactId>
  <description>Benchmarks, and comparisons with other tools.</description>

  <dependencies>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-decoder</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-converters</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-simulator</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.redolent</groupId>
      <artifactId>redolent-test-support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>connect-api</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>class-path</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
