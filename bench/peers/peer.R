# ranger behind the line protocol of peers.js.
suppressMessages(library(ranger))
threads <- as.integer(commandArgs(trailingOnly = TRUE)[1])
state <- new.env()

timed <- function(work) {
  gc()
  start <- Sys.time()
  value <- work
  list(value = value, seconds = as.numeric(Sys.time() - start, units = "secs"))
}

read_part <- function(part) {
  values <- readBin(part$path, "double", file.size(part$path) / 4, size = 4)
  matrix(values, nrow = part$rows, dimnames = list(NULL, paste0("x", seq_len(length(values) / part$rows))))
}

actions <- list(
  version = function(request) list(version = as.character(packageVersion("ranger"))),

  load = function(request) {
    features <- seq_along(request$isCategory)
    train <- read_part(request$train)
    y <- train[, length(features) + 1]
    state$classifies <- request$task == "classification"
    state$is_category <- request$isCategory
    state$x <- train[, features, drop = FALSE]
    state$y <- if (state$classifies) factor(y) else y
    state$weights <- if (request$weighted) train[, length(features) + 2]
    state$test_x <- read_part(request$test)[, features, drop = FALSE]
    state$settings <- list()
    list()
  },

  # The table as a user would give it: factors ordered by the target, with a level for gaps; the median for
  # other gaps; and probabilities for classes.
  use_factors = function(request) {
    state$x <- as.data.frame(state$x)
    state$test_x <- as.data.frame(state$test_x)
    for (column in seq_along(state$is_category)) {
      is_category <- state$is_category[column]
      filler <- if (is_category) -1 else median(state$x[[column]], na.rm = TRUE)
      prepare <- function(values) {
        values[is.na(values)] <- filler
        if (is_category) factor(values) else values
      }
      state$x[[column]] <- prepare(state$x[[column]])
      state$test_x[[column]] <- prepare(state$test_x[[column]])
    }
    state$settings <- list(respect.unordered.factors = "order", probability = state$classifies)
    list()
  },

  fit = function(request) {
    options <- request$options
    state$model <- NULL
    fit <- function(...) {
      ranger(
        x = state$x, y = state$y, case.weights = state$weights, num.trees = options$trees,
        mtry = options$featuresPerSplit, min.node.size = options$minRowsPerLeaf, oob.error = FALSE,
        seed = if (is.null(options$seed)) 1 else options$seed, num.threads = threads, verbose = FALSE, ...
      )
    }
    result <- timed(do.call(fit, state$settings))
    state$model <- result$value
    list(seconds = result$seconds)
  },

  predict = function(request) {
    result <- timed(predict(state$model, state$test_x, num.threads = threads, seed = 1, verbose = FALSE))
    answers <- result$value$predictions
    if (is.matrix(answers)) {
      answers <- if (request$chances) answers[, "1"] else colnames(answers)[max.col(answers, "first")]
    }
    list(seconds = result$seconds, answers = I(as.numeric(as.character(answers))))
  },

  leaves = function(request) {
    list(leaves = sum(sapply(state$model$forest$child.nodeIDs, function(tree) sum(tree[[1]] == 0))))
  }
)

input <- file("stdin", "r")
while (length(line <- readLines(input, 1)) > 0) {
  request <- jsonlite::fromJSON(line)
  cat(jsonlite::toJSON(actions[[request$action]](request), auto_unbox = TRUE, digits = NA), "\n", sep = "")
  flush(stdout())
}
