/** Generates a bundle's OpenAPI document from its REST resources, during the build. */
package org.bulkhead.openapi;
