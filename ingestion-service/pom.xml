<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.rowan</groupId>
    <artifactId>rowan</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rowan-ingestion-service</artifactId>
  <description>Validates specs and tracks tasks</description>

  <properties>
    <image.main>dev.rowan.ingestion.IngestionApplication</image.main>
    <image.role>ingestion</image.role>
    <image.skip>false</image.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rowan</groupId>
      <artifactId>rowan-service-base</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.rowan</groupId>
      <artifactId>rowan-planner</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-smile</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
