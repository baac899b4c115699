<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-addon</artifactId>
    <version>0.1.0</version>
    <relativePath>../../../packaging/addon/pom.xml</relativePath>
  </parent>

  <artifactId>spsync-lance</artifactId>
  <description>The LanceDB destination, through Lance's own library.</description>

  <dependencies>
    <dependency>
      <groupId>org.lance</groupId>
      <artifactId>lance-core</artifactId>
      <version>7.0.0</version>
      <exclusions>
        <!-- Netty's pools keep what a large batch took. The plain allocator below gives it back. -->
        <exclusion>
          <groupId>org.apache.arrow</groupId>
          <artifactId>arrow-memory-netty</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-unsafe</artifactId>
      <version>18.3.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-lancedb</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <!-- The app's jar says the same in its manifest. Processes that a test starts inherit it. -->
            <JDK_JAVA_OPTIONS>--add-opens=java.base/java.nio=ALL-UNNAMED</JDK_JAVA_OPTIONS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Only for the order: this is then tested last, beside the app, whose tests leave a core idle. -->
    <profile>
      <id>last</id>
      <activation>
        <property>
          <name>env.CI</name>
          <value>true</value>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.spsync</groupId>
          <artifactId>spsync-search</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
