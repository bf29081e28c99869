package dev.assay.support;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Enables a test only with {@code -Dassay.ocr=true}, which says that Tesseract is installed. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "assay.ocr", matches = "true")
public @interface NeedsTesseract {}
