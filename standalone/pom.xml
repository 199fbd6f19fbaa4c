<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowan</groupId>
    <artifactId>rowan</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rowan-standalone</artifactId>
  <description>The four services in one JVM, and the command line</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowan</groupId>
      <artifactId>rowan-metadata-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowan</groupId>
      <artifactId>rowan-ingestion-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowan</groupId>
      <artifactId>rowan-segment-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowan</groupId>
      <artifactId>rowan-query-service</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-metadata</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-server</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-server-common</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>rowan</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.rowan.standalone.Rowan</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <useUniqueVersions>false</useUniqueVersions>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
