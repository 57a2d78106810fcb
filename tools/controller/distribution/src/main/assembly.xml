<?xml version="1.0" encoding="UTF-8"?>
<!-- Where two sources have the same path the first wins, so our files replace Karaf's. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>release</id>
  <formats><format>tar.gz</format></formats>
  <fileSets>
    <fileSet>
      <directory>src/main/onos/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>src/main/onos</directory>
      <outputDirectory/>
      <excludes><exclude>bin/**</exclude></excludes>
    </fileSet>
    <fileSet>
      <directory>src/main/karaf</directory>
      <outputDirectory>apache-karaf-${karaf.version}</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/system</directory>
      <outputDirectory>apache-karaf-${karaf.version}/system</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <includes><include>org.apache.karaf:apache-karaf</include></includes>
      <useProjectArtifact>false</useProjectArtifact>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes><exclude>*/examples/**</exclude></excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
