<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.2.0" name="${project.artifactId}-${project.version}">
  <feature name="${project.artifactId}" version="${project.version}">
    <feature>onos-api</feature>
    <bundle>mvn:org.bulkhead/${project.artifactId}/${project.version}</bundle>
  </feature>
</features>
