/** Models of a network function's performance, fitted to its measurements. */
@PlainJava
package org.bulkhead.sizing.model;

import org.bulkhead.runtime.api.PlainJava;
