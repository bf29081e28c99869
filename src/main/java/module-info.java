/**
 * Turns text into a validated record with a language model. Start at {@link dev.assay.Extractor}.
 *
 * <p>A module that uses it requires {@code dev.assay}, and opens the packages of its records to it.
 */
module dev.assay {
  requires transitive com.fasterxml.jackson.annotation;
  requires transitive jakarta.validation;
  requires transitive okhttp3;
  requires transitive org.jspecify;
  requires static transitive java.sql;
  requires com.fasterxml.jackson.core;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.datatype.jdk8;
  requires com.fasterxml.jackson.datatype.jsr310;
  requires com.fasterxml.jackson.module.jsonSchema;
  requires org.hibernate.validator;
  requires org.slf4j;

  // Not transitive, or every user would need them in order to compile.
  requires static com.ibm.icu;
  requires static com.networknt.schema;
  requires static context.propagation;
  requires static java.desktop;
  requires static langchain4j.core;
  requires static micrometer.core;
  requires static micrometer.observation;
  requires static org.apache.fontbox;
  requires static org.apache.pdfbox;
  requires static org.apache.pdfbox.io;
  requires static org.reactivestreams;
  requires static reactor.core;
  requires static spring.ai.commons;
  requires static spring.ai.model;
  requires static spring.core;

  exports dev.assay;
  exports dev.assay.deadletter;
  exports dev.assay.document;
  exports dev.assay.evaluation;
  exports dev.assay.integration.langchain4j;
  exports dev.assay.integration.springai;
  exports dev.assay.monitoring;
  exports dev.assay.provider;
  exports dev.assay.store;
  exports dev.assay.testing;
}
