/** The offline analyser's command line. It runs the apps' own decision code on recorded traffic. */
package org.bulkhead.analyser;
