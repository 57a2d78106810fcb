<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-isolation-dot1x</artifactId>
  <packaging>bundle</packaging>
  <description>802.1X on edge ports, and what RADIUS says of devices</description>

  <properties>
    <rest.path>/onos/isolation/dot1x</rest.path>
    <rest.title>Bulkhead 802.1X</rest.title>
    <rest.applications>org.bulkhead.isolation.dot1x.web.Dot1xApplication</rest.applications>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-isolation-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-isolation-portal</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Export-Package>org.bulkhead.isolation.dot1x.api</Export-Package>
            <Private-Package>org.bulkhead.isolation.dot1x.*</Private-Package>
            <Import-Package>${onos.imports},org.glassfish.jersey.servlet,*</Import-Package>
            <Web-ContextPath>${rest.path}</Web-ContextPath>
            <Karaf-Commands>org.bulkhead.isolation.dot1x.cli</Karaf-Commands>
          </instructions>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
