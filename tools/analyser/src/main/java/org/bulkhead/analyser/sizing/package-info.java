/** Models of a network function's performance, fitted to its measurements. */
package org.bulkhead.analyser.sizing;
