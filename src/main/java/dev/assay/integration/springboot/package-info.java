/**
 * Auto-configuration for Spring Boot 3.5 and 4. Start at {@link
 * dev.assay.integration.springboot.AssayAutoConfiguration}.
 */
@NullMarked
package dev.assay.integration.springboot;

import org.jspecify.annotations.NullMarked;
