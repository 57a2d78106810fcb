<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-botdetect</artifactId>
  <packaging>bundle</packaging>
  <description>Finds bots by their flows, explains why, and quarantines them</description>

  <properties>
    <rest.path>/onos/botdetect</rest.path>
    <rest.title>Bulkhead botdetect</rest.title>
    <rest.applications>org.bulkhead.botdetect.web.BotdetectApplication</rest.applications>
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
      <artifactId>bulkhead-telemetry</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Export-Package>org.bulkhead.botdetect.api</Export-Package>
            <!-- As in isolation's bundle. -->
            <Embed-Dependency>dnsjava;inline=org/xbill/**|messages.properties|META-INF/LICENSE</Embed-Dependency>
            <Import-Package>
              !android.*, !com.sun.*, !sun.*, !javax.crypto.*, !javax.naming.*, !javax.net.*, !lombok.*,
              ${onos.imports}, org.glassfish.jersey.servlet, *
            </Import-Package>
            <Web-ContextPath>${rest.path}</Web-ContextPath>
            <Karaf-Commands>org.bulkhead.botdetect.cli</Karaf-Commands>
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
