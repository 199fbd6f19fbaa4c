<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowan</groupId>
    <artifactId>rowan</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rowan-system-tests</artifactId>
  <description>Tests that drive Rowan as its users do</description>

  <dependencies>
    <dependency>
      <groupId>dev.rowan</groupId>
      <artifactId>rowan-standalone</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.rowan</groupId>
      <artifactId>rowan-connectors</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
