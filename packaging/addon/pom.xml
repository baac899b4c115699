<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.spsync</groupId>
    <artifactId>spsync-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>spsync-addon</artifactId>
  <packaging>pom</packaging>
  <description>
    The parent of each module that is too heavy to be part of the app. Packaging one puts its jars in a folder of their
    own beside the app's jar, where io.spsync.core.AddOns finds them. A module that the app depends on may have an
    add-on only as a test dependency, in a profile activated by the property !maven.test.skip. Otherwise the launcher
    would build it.
  </description>

  <properties>
    <addon.folder>${maven.multiModuleProjectDirectory}/app/target/addons/${project.artifactId}</addon.folder>
  </properties>

  <!-- These come from the app's class loader. -->
  <dependencies>
    <dependency>
      <groupId>io.spsync</groupId>
      <artifactId>spsync-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <!-- An add-on turns these on by naming maven-clean-plugin and maven-dependency-plugin among its own plugins. -->
  <build>
    <finalName>${project.artifactId}</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <executions>
            <execution>
              <!-- Each time, lest a jar that is no longer a dependency stay on the class path. -->
              <id>addon</id>
              <phase>prepare-package</phase>
              <goals>
                <goal>clean</goal>
              </goals>
              <configuration>
                <excludeDefaultDirectories>true</excludeDefaultDirectories>
              </configuration>
            </execution>
          </executions>
          <configuration>
            <filesets>
              <fileset>
                <directory>${addon.folder}</directory>
              </fileset>
            </filesets>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <outputDirectory>${addon.folder}</outputDirectory>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <id>addon</id>
              <phase>package</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputDirectory>${addon.folder}</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>notices</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <configuration>
              <outputDirectory>${addon.folder}</outputDirectory>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
