<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-bundle-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../build/bundle/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-oidc</artifactId>
  <packaging>bundle</packaging>
  <description>Sign-in at an OpenID provider, for the portal and the console</description>

  <dependencies>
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
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>oauth2-oidc-sdk</artifactId>
      <version>11.39</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <configuration>
          <instructions>
            <Export-Package>org.bulkhead.oidc.api</Export-Package>
            <Embed-Dependency>*;groupId=com.nimbusds|net.minidev|org.ow2.asm</Embed-Dependency>
            <Embed-Transitive>true</Embed-Transitive>
            <!-- The exclusions are for features of the SDK that are not used. -->
            <Import-Package>
              !com.google.crypto.*, !com.google.errorprone.*, !jakarta.*, !javax.servlet.*, !net.jcip.*, !net.shibboleth.*,
              !org.bouncycastle.*, !org.cryptomator.*, !org.joda.*, !org.opensaml.*, !sun.*,
              ${onos.imports},
              *
            </Import-Package>
          </instructions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
