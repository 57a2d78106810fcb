<?xml version="1.0" encoding="UTF-8"?>
<!-- An .oar: app.xml beside a Maven repository that holds the app's Karaf feature and bundles. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>oar</id>
  <formats><format>zip</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>src/main/oar/app.xml</source>
      <filtered>true</filtered>
    </file>
    <file>
      <source>src/main/oar/features.xml</source>
      <outputDirectory>m2/org/bulkhead/${project.artifactId}/${project.version}</outputDirectory>
      <destName>${project.artifactId}-${project.version}-features.xml</destName>
      <filtered>true</filtered>
    </file>
  </files>
  <dependencySets>
    <!-- The module's own bundle and those it depends on in compile scope. -->
    <dependencySet>
      <outputDirectory>m2/org/bulkhead</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}/${artifact.version}/${artifact.artifactId}-${artifact.version}.jar</outputFileNameMapping>
      <useTransitiveDependencies>false</useTransitiveDependencies>
      <includes><include>org.bulkhead:*</include></includes>
      <excludes><exclude>*:*:pom</exclude></excludes>
    </dependencySet>
  </dependencySets>
</assembly>
