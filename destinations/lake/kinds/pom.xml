<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../../pom.xml</relativePath>
  </parent>

  <artifactId>spsync-lake-kinds</artifactId>
  <description>The factories of delta, iceberg and adls, which load the add-on spsync-lake to open a store.</description>

  <dependencies>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
