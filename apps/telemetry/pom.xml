<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-telemetry</artifactId>
  <packaging>bundle</packaging>
  <description>Collects flow records from sensors and switches, keeps their history, and exports them</description>

  <properties>
    <rest.path>/onos/telemetry</rest.path>
    <rest.title>Bulkhead telemetry</rest.title>
    <rest.applications>org.bulkhead.telemetry.web.TelemetryApplication org.bulkhead.telemetry.web.SensorApplication$Documented</rest.applications>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-isolation-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Embedded in the bundle. -->
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.50.3.0</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>3.9.1</version>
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
            <Export-Package>org.bulkhead.telemetry.api</Export-Package>
            <!-- Not as jars, which Pax Web would scan. Of SQLite's native builds, only those for Linux servers. -->
            <Embed-Dependency>
              sqlite-jdbc;inline=org/sqlite/*.class|org/sqlite/core/**|org/sqlite/date/**|org/sqlite/jdbc3/**|org/sqlite/jdbc4/**|org/sqlite/util/**|org/sqlite/native/Linux*/x86_64/**|org/sqlite/native/Linux*/aarch64/**|sqlite-jdbc.properties,
              kafka-clients;inline=org/apache/kafka/common/**|org/apache/kafka/clients/**|org/apache/kafka/server/**|org/apache/kafka/shaded/**|kafka/**|META-INF/LICENSE|META-INF/NOTICE
            </Embed-Dependency>
            <!-- The exclusions are for Kafka's compressors and logins, which are not used. -->
            <Import-Package>
              !com.github.luben.*, !com.ibm.*, !net.jpountz.*, !org.xerial.*, !org.jose4j.*, !org.apache.kafka.*, !org.sqlite.*, !sun.*,
              !io.opentelemetry.*, !io.grpc.*, !com.google.protobuf.*, !org.ietf.*, !libcore.*, !org.robolectric.*, !lombok.*,
              ${onos.imports}, org.glassfish.jersey.servlet, *
            </Import-Package>
            <Web-ContextPath>${rest.path}</Web-ContextPath>
            <Karaf-Commands>org.bulkhead.telemetry.cli</Karaf-Commands>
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
