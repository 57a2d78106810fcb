<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.2.0" name="${project.artifactId}-${project.version}">
  <feature name="${project.artifactId}" version="${project.version}">
    <feature>onos-api</feature>
    <bundle>mvn:org.bulkhead/bulkhead-net/${project.version}</bundle>
    <bundle>mvn:org.bulkhead/bulkhead-runtime/${project.version}</bundle>
    <bundle>mvn:org.bulkhead/bulkhead-onoscompat/${project.version}</bundle>
    <bundle>mvn:org.bulkhead/bulkhead-southbound/${project.version}</bundle>
    <bundle>mvn:org.bulkhead/bulkhead-northbound/${project.version}</bundle>
    <bundle>mvn:org.bulkhead/bulkhead-oidc/${project.version}</bundle>
    <bundle>mvn:org.bulkhead/bulkhead-ops/${project.version}</bundle>
  </feature>
</features>
