<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spsync-bench</artifactId>
  <description>The benchmark, which scripts/bench runs. It measures the product from outside, as a process.</description>

  <dependencies>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-app</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-sandbox</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The PostgreSQL driver's annotations; javac warns when it cannot see them. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
