/** The storage node of a lab cluster. */
package org.bulkhead.lab.storage;
