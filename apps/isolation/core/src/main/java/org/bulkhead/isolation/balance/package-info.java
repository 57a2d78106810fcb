/** Spreads the traffic of busy links over other paths, by forecasts of their loads. It runs apart from the engine. */
@PlainJava
package org.bulkhead.isolation.balance;

import org.bulkhead.runtime.api.PlainJava;
