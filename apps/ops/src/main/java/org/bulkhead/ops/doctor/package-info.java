/** Checks a deployment for unsafe settings, conflicting apps and unsuitable switches. */
package org.bulkhead.ops.doctor;
