/** Combines a switch's runs into its profile. */
@PlainJava
package org.bulkhead.qosprobe.profile;

import org.bulkhead.runtime.api.PlainJava;
