/**
 * Records, codecs, schemas and a conformance checker for AG-UI, the event protocol between AI
 * agents and user interfaces.
 */
module dev.aguiwire {
  requires transitive java.net.http;
  requires transitive java.sql;
  requires transitive jdk.httpserver;
  requires transitive org.jspecify;
  requires io.swagger.v3.oas.annotations;
  requires tools.jackson.core;
  requires static com.fasterxml.jackson.annotation;
  requires static com.fasterxml.jackson.databind;
  requires static com.google.protobuf;
  requires static info.picocli;
  requires static io.swagger.v3.core;
  requires static io.swagger.v3.oas.models;
  requires static jackson.module.jsonSchema;
  requires static jakarta.servlet;
  requires static org.junit.jupiter.api;
  requires static tools.jackson.databind;

  exports dev.aguiwire;
  exports dev.aguiwire.adapter;
  exports dev.aguiwire.capability;
  exports dev.aguiwire.codec;
  exports dev.aguiwire.conformance;
  exports dev.aguiwire.event;
  exports dev.aguiwire.host;
  exports dev.aguiwire.http;
  exports dev.aguiwire.id;
  exports dev.aguiwire.input;
  exports dev.aguiwire.json;
  exports dev.aguiwire.junit;
  exports dev.aguiwire.message;
  exports dev.aguiwire.run;
  exports dev.aguiwire.schema;
  exports dev.aguiwire.stream;
  exports dev.aguiwire.codec.internal.jackson to
      com.fasterxml.jackson.databind,
      tools.jackson.databind;
}
