<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bulkhead</groupId>
    <artifactId>bulkhead-lab</artifactId>
    <version>0.3.0-SNAPSHOT</version>
  </parent>

  <artifactId>bulkhead-controller</artifactId>
  <packaging>pom</packaging>
  <description>Karaf and ONOS from published artifacts, laid out like an ONOS release</description>

  <properties>
    <karaf.version>4.2.15</karaf.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-lab-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bulkhead</groupId>
      <artifactId>bulkhead-lab-providers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.karaf</groupId>
      <artifactId>apache-karaf</artifactId>
      <version>${karaf.version}</version>
      <type>tar.gz</type>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Collects every bundle that Karaf's own archive lacks, so that booting needs no network. -->
      <plugin>
        <groupId>org.apache.karaf.tooling</groupId>
        <artifactId>karaf-maven-plugin</artifactId>
        <version>${karaf.version}</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals><goal>features-add-to-repository</goal></goals>
            <configuration>
              <descriptors>
                <descriptor>mvn:org.apache.karaf.features/standard/${karaf.version}/xml/features</descriptor>
                <descriptor>file:${project.basedir}/src/main/karaf/etc/onos-features.xml</descriptor>
              </descriptors>
              <features>
                <feature>onos-core</feature>
                <feature>onos-cli</feature>
                <feature>onos-rest</feature>
                <feature>onos-drivers-default</feature>
                <feature>onos-openflow-base</feature>
              </features>
              <repository>${project.build.directory}/system</repository>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <id>oar</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>release</id>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <descriptors><descriptor>src/main/assembly.xml</descriptor></descriptors>
              <finalName>${project.artifactId}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
