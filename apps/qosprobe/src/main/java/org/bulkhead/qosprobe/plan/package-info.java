/** What a run will do: its checked settings, its route, its traffic and its flow rules. */
@PlainJava
package org.bulkhead.qosprobe.plan;

import org.bulkhead.runtime.api.PlainJava;
