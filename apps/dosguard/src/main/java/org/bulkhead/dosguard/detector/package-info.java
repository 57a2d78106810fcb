/**
 * The detectors that decide whether a sender is flooding. To add one, implement {@link FloodDetector} and list it in
 * {@link FloodDetectors}.
 */
@PlainJava
package org.bulkhead.dosguard.detector;

import org.bulkhead.runtime.api.PlainJava;
