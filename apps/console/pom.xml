<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-bundle-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../build/bundle/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-console</artifactId>
  <packaging>bundle</packaging>
  <description>The operator's web pages for Bulkhead's apps, at /onos/bulkhead/</description>

  <dependencies>
    <dependency>
      <groupId>javax.servlet</groupId>
      <artifactId>javax.servlet-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-runtime</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-northbound</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- The console's policy refuses a style sheet inside a chart. -->
      <resource>
        <directory>../../platform/northbound/src/main/resources/org/bulkhead/northbound/api</directory>
        <targetPath>web/style</targetPath>
        <includes><include>chart.css</include></includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Export-Package>!*</Export-Package>
            <Private-Package>org.bulkhead.console</Private-Package>
            <Import-Package>${onos.imports},*</Import-Package>
            <Web-ContextPath>/onos/bulkhead</Web-ContextPath>
          </instructions>
        </configuration>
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
