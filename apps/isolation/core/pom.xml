<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-isolation-core</artifactId>
  <packaging>bundle</packaging>
  <description>Isolation's policy, grants and paths, with their REST API and shell commands</description>

  <properties>
    <rest.path>/onos/isolation</rest.path>
    <rest.title>Bulkhead isolation</rest.title>
    <rest.applications>org.bulkhead.isolation.web.IsolationApplication</rest.applications>
    <tests.jit.level>4</tests.jit.level>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <!-- Embedded in the bundle. -->
    <dependency>
      <groupId>dnsjava</groupId>
      <artifactId>dnsjava</artifactId>
      <version>3.6.3</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.ojalgo</groupId>
      <artifactId>ojalgo</artifactId>
      <version>55.2.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Export-Package>org.bulkhead.isolation.api.*</Export-Package>
            <!-- Not as a jar: Pax Web scans those, and fails on its classes for Java 18. -->
            <Embed-Dependency>dnsjava;inline=org/xbill/**|messages.properties|META-INF/LICENSE,ojalgo;inline=org/ojalgo/**</Embed-Dependency>
            <!-- The exclusions are for dnsjava's resolvers, which are not used. -->
            <Import-Package>
              !android.*, !com.sun.*, !sun.*, !javax.crypto.*, !javax.naming.*, !javax.net.*, !lombok.*,
              ${onos.imports}, org.glassfish.jersey.servlet, *
            </Import-Package>
            <Web-ContextPath>${rest.path}</Web-ContextPath>
            <Karaf-Commands>org.bulkhead.isolation.cli</Karaf-Commands>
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
