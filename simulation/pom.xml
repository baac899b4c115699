<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spsync-simulation</artifactId>
  <description>Seeded scenarios of edits, faults and crashes, checked against a model. scripts/simulate runs many.</description>

  <dependencies>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-testkit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-sql</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
