<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.2.0-SNAPSHOT</version>
    <relativePath>../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-architecture-test</artifactId>
  <description>The architecture's rules, checked on the platform and all apps</description>

  <dependencies>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-ops</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-isolation-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-isolation-portal</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-console</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-dosguard</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-fwoffload</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-qosprobe</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
