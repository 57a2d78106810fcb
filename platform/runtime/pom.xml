<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-bundle-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../build/bundle/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-runtime</artifactId>
  <packaging>bundle</packaging>
  <description>Threads, JSON, storage, secrets, leadership and calls between nodes</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jdk8</artifactId>
      <version>2.10.0</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Export-Package>org.bulkhead.runtime.api</Export-Package>
            <Embed-Dependency>jackson-datatype-jdk8</Embed-Dependency>
            <!-- Karaf 4.2.9's component runtime hands out promises of version 1.0. -->
            <Import-Package>${onos.imports},org.osgi.util.promise;version="[1,2)",*</Import-Package>
          </instructions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
