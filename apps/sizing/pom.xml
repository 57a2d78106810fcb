<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-sizing</artifactId>
  <packaging>bundle</packaging>
  <description>Profiles network functions, and gives a chain of them the CPU that its latency limit needs</description>

  <properties>
    <rest.path>/onos/sizing</rest.path>
    <rest.title>Bulkhead sizing</rest.title>
    <rest.applications>org.bulkhead.sizing.web.SizingApplication org.bulkhead.sizing.web.SizingAgentApplication$Documented</rest.applications>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <!-- Embedded in the bundle. -->
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-regression-slm</artifactId>
      <version>4.3.1</version>
      <!-- Tribuo's shell and file readers. -->
      <exclusions>
        <exclusion><groupId>org.jline</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.tribuo</groupId><artifactId>tribuo-data</artifactId></exclusion>
        <exclusion><groupId>org.tribuo</groupId><artifactId>tribuo-util-tokenization</artifactId></exclusion>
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
            <Export-Package>org.bulkhead.sizing.api</Export-Package>
            <!-- The exclusions are what the parts of Tribuo that are not used would need. -->
            <Import-Package>
              !ai.onnx.*, !com.oracle.labs.*, !org.jline.*, !org.tribuo.*, !sun.*,
              ${onos.imports}, org.glassfish.jersey.servlet, *
            </Import-Package>
            <Embed-Dependency>*;groupId=org.tribuo|com.oracle.labs.olcut|com.google.protobuf</Embed-Dependency>
            <Embed-Transitive>true</Embed-Transitive>
            <Web-ContextPath>${rest.path}</Web-ContextPath>
            <Karaf-Commands>org.bulkhead.sizing.cli</Karaf-Commands>
          </instructions>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
