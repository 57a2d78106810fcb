<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-ops</artifactId>
  <packaging>bundle</packaging>
  <description>The doctor, metrics, backup and restore</description>

  <properties>
    <rest.path>/onos/bulkhead/api</rest.path>
    <rest.title>Bulkhead operations</rest.title>
    <rest.applications>org.bulkhead.ops.web.OperationsApplication</rest.applications>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Export-Package>!*</Export-Package>
            <Private-Package>org.bulkhead.ops.*</Private-Package>
            <Import-Package>${onos.imports},org.glassfish.jersey.servlet,*</Import-Package>
            <Web-ContextPath>${rest.path}</Web-ContextPath>
            <Karaf-Commands>org.bulkhead.ops.cli</Karaf-Commands>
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
