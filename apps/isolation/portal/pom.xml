<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-app-parent</artifactId>
    <version>0.3.0-SNAPSHOT</version>
    <relativePath>../../../build/app/pom.xml</relativePath>
  </parent>

  <artifactId>bulkhead-isolation-portal</artifactId>
  <packaging>bundle</packaging>
  <description>The web portal in which users enable services for their devices</description>

  <properties>
    <rest.path>/onos/isolation/portal</rest.path>
    <rest.title>Bulkhead portal</rest.title>
    <rest.applications>org.bulkhead.isolation.portal.web.PortalApplication</rest.applications>
    <tests.jit.level>4</tests.jit.level>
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
      <groupId>com.unboundid</groupId>
      <artifactId>unboundid-ldapsdk</artifactId>
      <version>7.0.3</version>
    </dependency>
    <dependency>
      <groupId>com.eatthepath</groupId>
      <artifactId>java-otp</artifactId>
      <version>0.4.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.zxing</groupId>
      <artifactId>core</artifactId>
      <version>3.5.4</version>
    </dependency>
    <!-- The oldest versions that a supported ONOS exports. -->
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
      <version>9.4.28.v20200408</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk15on</artifactId>
      <version>1.66</version>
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
            <Export-Package>org.bulkhead.isolation.portal.api</Export-Package>
            <Private-Package>org.bulkhead.isolation.portal.*</Private-Package>
            <Embed-Dependency>unboundid-ldapsdk,java-otp,core</Embed-Dependency>
            <!-- The exclusions are what the LDAP SDK looks for by reflection, for features that are not used. -->
            <Import-Package>
              !com.ibm.*, !com.sun.*, !sun.*, !com.unboundid.directory.*,
              !org.bouncycastle.jcajce.provider, !org.bouncycastle.jsse.provider,
              ${onos.imports},
              org.eclipse.jetty.*;version="[9.4.28,10)",
              org.bouncycastle.*;version="[1.66,2)",
              org.glassfish.jersey.servlet,
              *
            </Import-Package>
            <Web-ContextPath>${rest.path}</Web-ContextPath>
            <Karaf-Commands>org.bulkhead.isolation.portal.cli</Karaf-Commands>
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
