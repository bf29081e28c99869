package dev.assay.benchmark.contender;

import dev.assay.support.Invoice;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.io.IOException;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;

/** What a careful user adds to a peer: Bean Validation, and as many tries as Assay makes. */
public abstract class Validated implements Contender {
  private static final int TRIES = 3;

  private final Contender peer;
  private final Validator validator =
      Validation.byDefaultProvider()
          .configure()
          .messageInterpolator(new ParameterMessageInterpolator())
          .buildValidatorFactory()
          .getValidator();

  protected Validated(Contender peer) {
    this.peer = peer;
  }

  @Override
  public Invoice extract(String text) throws IOException {
    RuntimeException last = null;
    for (int tries = 0; tries < TRIES; tries++) {
      try {
        Invoice invoice = peer.extract(text);
        if (isValid(invoice) && invoice.lines().stream().allMatch(this::isValid)) {
          return invoice;
        }
      } catch (RuntimeException e) {
        last = e;
      }
    }
    throw new IOException("No valid invoice", last);
  }

  private boolean isValid(Object value) {
    return validator.validate(value).isEmpty();
  }
}
