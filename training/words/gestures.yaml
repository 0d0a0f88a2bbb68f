# Where each intent is carried out in the motion folder's clips. Model-labelled, from plots of the hands and the head.
# A row is a clip, its hand, a caption, and for each time that the thing is raised: when that begins, when it arrives, when it
# leaves, and when it is down again [s].
drink:
  - [cmu/13_07, right, drinks a soda from the bottle, [[3.0, 4.3, 5.8, 7.0]]]
  - [cmu/137_26, right, drinks coffee from a mug, [[6.3, 7.8, 9.2, 10.2]]]
  - [cmu/13_08, right, takes swigs of soda, [[2.5, 3.8, 5.3, 6.3], [6.3, 7.3, 8.7, 9.7]]]
  - [cmu/13_09, right, gulps down a soda, [[0.7, 2.1, 3.1, 4.0], [4.0, 5.4, 8.2, 9.1]]]
  - [cmu/14_04, left, drains the bottle, [[0.0, 1.6, 3.2, 4.8]]]
  - [cmu/14_05, left, drinks deeply from a bottle, [[2.4, 4.0, 5.6, 6.9]]]
  - [cmu/14_37, left, takes a big gulp, [[0.25, 1.2, 2.6, 3.6]]]
  - [cmu/23_13, right, takes a quick swig, [[4.0, 5.1, 6.0, 6.9]]]
  - [cmu/79_33, right, chugs a beer, [[3.0, 4.5, 6.5, 7.9]]]
  - [cmu/79_40, left, drinks a can of soda, [[4.8, 5.9, 7.0, 8.0], [8.0, 9.3, 10.7, 11.8]]]
  - [cmu/79_41, right, sips coffee, [[2.9, 4.0, 5.0, 6.1], [6.6, 8.3, 10.3, 11.6], [11.8, 13.1, 14.9, 16.2]]]
  - [rocketbox/f_drink_drinking, right, takes a small sip, [[1.5, 3.5, 7.0, 9.2]]]
  - [cmu/79_38, right, drinks a glass of water, [[2.1, 3.5, 6.3, 7.2]]]
  - [cmu/80_40, right, drinks from a bottle, [[7.5, 8.8, 11.5, 12.6]]]
eat:
  - [cmu/79_12, left, eats dinner, [[9.1, 9.7, 10.2, 10.9], [13.3, 13.8, 14.4, 14.8]]]
  - [cmu/80_24, right, eats a meal, [[5.5, 6.0, 6.8, 7.3], [15.6, 16.4, 17.8, 18.6], [26.3, 27.0, 28.2, 28.8]]]
  - [cmu/79_15, right, eats a sandwich, [[1.5, 2.4, 3.5, 4.5], [5.5, 6.8, 8.3, 9.5], [9.6, 10.5, 11.5, 12.5]]]
  - [cmu/79_42, right, eats soup, [[1.5, 2.6, 3.6, 4.6], [4.8, 5.8, 6.6, 7.6], [7.9, 8.8, 10.0, 10.9]]]
  - [cmu/80_33, right, eats a bowl of soup, [[13.6, 14.5, 15.3, 16.2], [21.2, 21.8, 22.5, 23.2]]]
call:
  - [cmu/79_36, right, answers the phone, [[2.6, 3.3, 5.8, 6.9]]]
  - [cmu/80_26, left, makes a phone call, [[9.3, 10.2, 15.5, 16.2]]]
  - [cmu/79_37, left, dials and calls someone, [[5.1, 5.8, 8.0, 8.9]]]
  - [cmu/80_25, left, talks on the phone, [[4.4, 5.3, 14.4, 15.6]]]
photo:
  - [cmu/79_78, right, films a movie, [[2.2, 3.1, 7.8, 8.5], [9.6, 10.3, 13.0, 13.7]]]
  - [rocketbox/f_take_picture, right, takes a picture, [[1.0, 2.0, 5.1, 5.9]]]
  - [rocketbox/m_take_picture, right, takes a photo, [[0.9, 1.8, 3.7, 5.2]]]
read:
  - [rocketbox/f_cell_phone_textmessage, right, reads a text message, [[0.2, 1.3, 18.3, 19.3]]]
  - [rocketbox/f_documents_check, right, reads over a document, [[2.6, 3.6, 6.4, 7.4]]]
  - [rocketbox/m_documents_check, left, reads the papers, [[1.0, 1.8, 13.4, 14.2]]]
  - [cmu/79_80, left, scrolls on a screen, [[2.0, 3.2, 13.7, 15.0]]]
pass:
  - [cmu/79_16, right, hands over the money, [[4.2, 5.0, 6.0, 6.6], [6.6, 7.2, 7.9, 8.5]]]
  - [cmu/80_06, right, holds it out to someone, [[9.1, 9.7, 10.4, 11.1]]]
  - [cmu/22_13, left, passes a drink to a friend, [[1.5, 2.1, 2.7, 3.1]]]
  - [rocketbox/f_documents_take, right, hands over the papers, [[0.8, 1.7, 2.4, 3.6]]]
  - [rocketbox/m_documents_take, right, passes the documents, [[0.4, 1.2, 1.6, 2.6]]]
