/** Forecasts of a rate, by several models that are scored on what then happens. */
@PlainJava
package org.bulkhead.isolation.forecast;

import org.bulkhead.runtime.api.PlainJava;
