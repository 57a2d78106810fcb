<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-lab</artifactId>
  <packaging>pom</packaging>
  <description>The lab's ONOS controller</description>

  <modules>
    <module>bridge</module>
    <module>providers</module>
    <module>storage</module>
    <module>distribution</module>
  </modules>
</project>
