<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>spsync-embedding</artifactId>
  <description>The providers of embeddings: Azure OpenAI, any OpenAI-compatible endpoint, and the way to the local model.</description>

  <dependencies>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-rest</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
