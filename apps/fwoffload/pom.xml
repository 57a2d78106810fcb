<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-fwoffload</artifactId>
  <packaging>bundle</packaging>
  <description>Steers inspected services through firewalls, and moves large connections onto the switches</description>

  <properties>
    <rest.path>/onos/fwoffload</rest.path>
    <rest.title>Bulkhead fwoffload</rest.title>
    <rest.applications>org.bulkhead.fwoffload.web.OffloadApplication org.bulkhead.fwoffload.web.FirewallApplication$Documented</rest.applications>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-isolation-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-classification-tree</artifactId>
      <version>4.3.1</version>
      <!-- Tribuo's shell, file readers and exporters. -->
      <exclusions>
        <exclusion><groupId>org.jline</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.tribuo</groupId><artifactId>tribuo-data</artifactId></exclusion>
        <exclusion><groupId>org.tribuo</groupId><artifactId>tribuo-util-onnx</artifactId></exclusion>
        <exclusion><groupId>org.tribuo</groupId><artifactId>tribuo-util-tokenization</artifactId></exclusion>
        <exclusion><groupId>com.oracle.labs.olcut</groupId><artifactId>olcut-config-protobuf</artifactId></exclusion>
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
            <Export-Package>org.bulkhead.fwoffload.api</Export-Package>
            <!-- The exclusions are what the parts of Tribuo that are not used would need. -->
            <Import-Package>
              !ai.onnx.*, !com.oracle.labs.*, !org.jline.*, !org.tribuo.*, !sun.*,
              ${onos.imports},org.glassfish.jersey.servlet,*
            </Import-Package>
            <Embed-Dependency>*;groupId=org.tribuo|com.oracle.labs.olcut|com.google.protobuf</Embed-Dependency>
            <Embed-Transitive>true</Embed-Transitive>
            <Web-ContextPath>${rest.path}</Web-ContextPath>
            <Karaf-Commands>org.bulkhead.fwoffload.cli</Karaf-Commands>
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
