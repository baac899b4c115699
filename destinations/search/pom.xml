<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>spsync-search</artifactId>
  <description>The destinations Azure AI Search, Elasticsearch, OpenSearch, Qdrant and Weaviate, over their REST APIs.</description>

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
    <!-- Azure AI Search keeps its state in an SQL destination. -->
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-sql</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- In a profile, so that the launcher does not build the add-on. -->
      <id>local-model</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.spsync</groupId>
          <artifactId>spsync-minilm</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-nop</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
