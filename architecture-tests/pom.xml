<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spsync-architecture-tests</artifactId>
  <description>The rules of docs/architecture.md, checked on the whole product.</description>

  <dependencies>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-app</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-lake</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-lance</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-minilm</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
