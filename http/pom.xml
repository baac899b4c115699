<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spsync-rest</artifactId>
  <description>The HTTP client of the destinations and embedding providers that have a REST API.</description>

  <dependencies>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-jvm</artifactId>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
