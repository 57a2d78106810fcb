<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="http://java.sun.com/xml/ns/javaee" version="2.5">
  <display-name>Bulkhead console</display-name>

  <servlet>
    <servlet-name>console</servlet-name>
    <servlet-class>org.bulkhead.console.ConsoleServlet</servlet-class>
    <load-on-startup>1</load-on-startup>
  </servlet>
  <servlet-mapping>
    <servlet-name>console</servlet-name>
    <url-pattern>/*</url-pattern>
  </servlet-mapping>

  <!-- The realm of the REST APIs, so that the browser asks once and repeats the login for them. -->
  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>karaf</realm-name>
  </login-config>
  <security-role><role-name>admin</role-name></security-role>
  <security-role><role-name>viewer</role-name></security-role>
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>pages</web-resource-name>
      <url-pattern>/*</url-pattern>
    </web-resource-collection>
    <auth-constraint><role-name>viewer</role-name></auth-constraint>
  </security-constraint>
</web-app>
